#include "common/formats/zip/zip.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdio>
#include <istream>
#include <memory>
#include <ostream>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include "common/edits/edits.hpp"

namespace cotile {
namespace {

using Archive = std::unique_ptr<archive, decltype(&archive_free)>;

// libarchive converts names by the thread's locale, and drops those that "C" cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

  ~Utf8Locale() {
    uselocale(before_);
    if (utf8_ != nullptr) freelocale(utf8_);
  }

 private:
  locale_t utf8_;
  locale_t before_;
};

// Returns libarchive's count or status, and throws if it is an error.
template <typename Result>
Result checked(const Archive& zip, Result result) {
  if (result >= 0) return result;
  const char* cause = archive_error_string(zip.get());
  throw FormatError(fmt::format("The zip file is damaged or cut short ({}). Make it again.",
                                quote(cause == nullptr ? "no reason given" : cause)));
}

// The sizes in a zip's headers may be false, so the limit is checked as the bytes are read.
std::string read_entry(const Archive& zip, std::size_t& budget_bytes) {
  std::string bytes;
  std::array<char, 65'536> block{};
  while (const auto count = static_cast<std::size_t>(
             checked(zip, archive_read_data(zip.get(), block.data(), block.size())))) {
    if (count > budget_bytes) {
      throw FormatError(
          fmt::format("The zip file unpacks to over {} MB. Leave out what the map does not use.",
                      import_bytes_max >> 20U));
    }
    budget_bytes -= count;
    bytes.append(block.data(), count);
  }
  return bytes;
}

la_ssize_t write_to_stream(archive* /*zip*/, void* stream, const void* bytes, std::size_t count) {
  auto& out = *static_cast<std::ostream*>(stream);
  if (!out) return -1;  // Freeing the zip writes its end, and that must not throw again.
  return out.write(static_cast<const char*>(bytes), static_cast<std::streamsize>(count))
             ? static_cast<la_ssize_t>(count)
             : -1;
}

// The callbacks through which libarchive reads a stream.
struct StreamSource {
  static la_ssize_t read(archive* /*zip*/, void* self, const void** bytes) {
    auto& [in, block] = *static_cast<StreamSource*>(self);
    *bytes = block.data();
    return in.sgetn(block.data(), std::ssize(block));
  }

  static la_int64_t seek(archive* /*zip*/, void* self, la_int64_t offset, int whence) {
    const auto relative = whence == SEEK_CUR ? std::ios::cur : std::ios::end;
    const la_int64_t position = static_cast<StreamSource*>(self)->in.pubseekoff(
        offset, whence == SEEK_SET ? std::ios::beg : relative, std::ios::in);
    return position < 0 ? ARCHIVE_FATAL : position;
  }

  std::streambuf& in;
  std::array<char, 65'536> block{};
};

// Moves to the next entry. Its path is empty unless it is a regular file.
std::optional<std::string> next_entry(const Archive& zip) {
  archive_entry* entry = nullptr;
  if (checked(zip, archive_read_next_header(zip.get(), &entry)) == ARCHIVE_EOF) return std::nullopt;
  const char* name = archive_entry_pathname(entry);
  return name != nullptr && archive_entry_filetype(entry) == AE_IFREG ? path_in_zip(name) : "";
}

}  // namespace

bool is_zip(std::string_view bytes) {
  return bytes.starts_with("PK\3\4");
}

std::string path_in_zip(const std::filesystem::path& path) {
  std::string text = path.generic_string();
  std::ranges::replace(text, '\\', '/');
  return (std::filesystem::path("/") / text).lexically_normal().relative_path().generic_string();
}

FileSet read_zip(std::string_view bytes) {
  const Utf8Locale locale;
  const Archive zip(archive_read_new(), archive_free);
  archive_read_support_format_zip_seekable(zip.get());
  checked(zip, archive_read_open_memory(zip.get(), bytes.data(), bytes.size()));

  FileSet files;
  std::size_t budget_bytes = import_bytes_max;
  for (std::size_t seen = 0; const std::optional<std::string> path = next_entry(zip); ++seen) {
    if (seen == zip_files_max) {
      throw FormatError(fmt::format("The zip file holds over {} files. Leave out what the map does not use.",
                                    zip_files_max));
    }
    if (!path->empty()) files[*path] = read_entry(zip, budget_bytes);
  }
  return files;
}

void for_each_zip_file(std::istream& in,
                       const std::function<void(const std::string& path, const UnpackFile& unpack)>& visit) {
  const Utf8Locale locale;
  StreamSource source{*in.rdbuf()};
  source.in.pubseekpos(0, std::ios::in);
  const Archive zip(archive_read_new(), archive_free);
  archive_read_support_format_zip_seekable(zip.get());
  archive_read_set_seek_callback(zip.get(), StreamSource::seek);
  checked(zip, archive_read_open(zip.get(), &source, nullptr, StreamSource::read, nullptr));

  const UnpackFile unpack = [&] {
    std::size_t budget_bytes = import_bytes_max;
    return read_entry(zip, budget_bytes);
  };
  while (const std::optional<std::string> path = next_entry(zip)) {
    if (!path->empty()) visit(*path, unpack);
  }
}

void write_zip(std::ostream& out, const FileSet& files) {
  write_zip(out, [&](const PackFile& pack) {
    for (const auto& [path, bytes] : files) pack(path, bytes);
  });
}

void write_zip(std::ostream& out, const std::function<void(const PackFile& pack)>& list_files) {
  const Utf8Locale locale;
  const Archive zip(archive_write_new(), archive_free);
  archive_write_set_format_zip(zip.get());
  archive_write_set_bytes_in_last_block(zip.get(), 1);
  checked(zip, archive_write_open(zip.get(), &out, nullptr, write_to_stream, nullptr));

  list_files([&](const std::string& path, std::string_view bytes) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644U);
    // It gets no time, since a zip holds times in the local time zone.
    archive_entry_set_size(entry.get(), std::ssize(bytes));
    checked(zip, archive_write_header(zip.get(), entry.get()));
    checked(zip, archive_write_data(zip.get(), bytes.data(), bytes.size()));
  });
  checked(zip, archive_write_close(zip.get()));
}

}  // namespace cotile
