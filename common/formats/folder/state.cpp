#include "common/formats/folder/state.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <sodium.h>
#include <zstd.h>

#include "common/formats/tiled/document/tree.hpp"

namespace cotile {
namespace {

FormatError damaged_state() {
  return FormatError(fmt::format(
      "The file {} is damaged. Delete it. Files that differ from the server's are then conflicts.",
      state_file_name));
}

}  // namespace

SyncState::SyncState(std::string_view bytes) {
  v1::FolderState message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) throw damaged_state();
  epoch = message.epoch();
  committed = {message.committed().begin(), message.committed().end()};
  others = {message.others().begin(), message.others().end()};
  for (FileState& file : *message.mutable_files()) {
    FileState& own = files[file.path()];
    own = std::move(file);
  }
}

std::string SyncState::bytes() const {
  v1::FolderState message;
  message.set_epoch(epoch);
  for (const auto& [path, file] : files) *message.add_files() = file;
  *message.mutable_committed() = {committed.begin(), committed.end()};
  *message.mutable_others() = {others.begin(), others.end()};
  return message.SerializeAsString();
}

void SyncState::switch_to(const std::string& next_epoch) {
  constexpr std::size_t others_max = 16;
  if (next_epoch == epoch) return;
  if (!files.empty()) {
    v1::FolderState& aside = *others.emplace(others.begin());
    aside.set_epoch(epoch);
    for (auto& [path, file] : std::exchange(files, {})) *aside.add_files() = std::move(file);
  }
  epoch = next_epoch;
  if (const auto kept = std::ranges::find(others, epoch, &v1::FolderState::epoch); kept != others.end()) {
    for (const FileState& file : kept->files()) files[file.path()] = file;
    others.erase(kept);
  }
  others.resize(std::min(others.size(), others_max));
}

std::string hash_of_file(std::string_view bytes) {
  [[maybe_unused]] static const int started = sodium_init();
  std::array<unsigned char, crypto_generichash_BYTES> hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size(), nullptr, 0);
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

FileState state_of_file(const std::string& path, std::string_view bytes) {
  FileState file;
  file.set_path(path);
  file.set_hash(hash_of_file(bytes));
  if (kind_of_file(path, [] { return ""; }) == v1::stored::ProjectFile::IMAGE) return file;
  for (const std::string& reference : references_in(path, bytes))
    file.add_references(tiled::valid_text(reference));
  std::string& base = *file.mutable_base();
  base.resize(ZSTD_compressBound(bytes.size()));
  base.resize(ZSTD_compress(base.data(), base.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT));
  return file;
}

std::string decompressed(const std::string& compressed) {
  if (compressed.empty()) return {};
  const auto size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  if (size > import_bytes_max) throw damaged_state();
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), compressed.data(), compressed.size()) != size)
    throw damaged_state();
  return bytes;
}

}  // namespace cotile
