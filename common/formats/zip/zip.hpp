#pragma once

// Reads and writes zip files. Both throw FormatError.

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

#include "common/formats/core/format.hpp"

namespace cotile {

inline constexpr std::size_t zip_files_max = 20'000;

bool is_zip(std::string_view bytes);

// Unpacks the regular files into memory, up to import_bytes_max. Every path is normal, relative and free of
// "..".
FileSet read_zip(std::string_view bytes);

// Visits the regular files in order, and unpacks only those that are asked for, each up to import_bytes_max.
// The stream must be able to seek.
using UnpackFile = std::function<std::string()>;
void for_each_zip_file(std::istream& in,
                       const std::function<void(const std::string& path, const UnpackFile& unpack)>& visit);

// The same files give the same bytes.
void write_zip(std::ostream& out, const FileSet& files);

// The same, with each file written as soon as `list_files` gives it.
using PackFile = std::function<void(const std::string& path, std::string_view bytes)>;
void write_zip(std::ostream& out, const std::function<void(const PackFile& pack)>& list_files);

// Normalises a path as read_zip() does. A leading ".." is dropped, so no path leads out of an upload.
std::string path_in_zip(const std::filesystem::path& path);

}  // namespace cotile
