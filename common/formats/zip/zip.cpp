#include "common/formats/zip/zip.hpp"

#include <algorithm>
#include <array>
#include <clocale>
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
  return out.write(static_cast<const char*>(bytes), static_cast<std::streamsize>(count))
             ? static_cast<la_ssize_t>(count)
             : -1;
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
  archive_entry* entry = nullptr;
  for (std::size_t seen = 0; checked(zip, archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;
       ++seen) {
    if (seen == zip_files_max) {
      throw FormatError(fmt::format("The zip file holds over {} files. Leave out what the map does not use.",
                                    zip_files_max));
    }
    const char* name = archive_entry_pathname(entry);
    if (name != nullptr && archive_entry_filetype(entry) == AE_IFREG)
      files[path_in_zip(name)] = read_entry(zip, budget_bytes);
  }
  return files;
}

void write_zip(std::ostream& out, const FileSet& files) {
  const Utf8Locale locale;
  const Archive zip(archive_write_new(), archive_free);
  archive_write_set_format_zip(zip.get());
  archive_write_set_bytes_in_last_block(zip.get(), 1);
  checked(zip, archive_write_open(zip.get(), &out, nullptr, write_to_stream, nullptr));

  for (const auto& [path, bytes] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644U);
    // It gets no time, since a zip holds times in the local time zone.
    archive_entry_set_size(entry.get(), std::ssize(bytes));
    checked(zip, archive_write_header(zip.get(), entry.get()));
    checked(zip, archive_write_data(zip.get(), bytes.data(), bytes.size()));
  }
  checked(zip, archive_write_close(zip.get()));
}

}  // namespace cotile
