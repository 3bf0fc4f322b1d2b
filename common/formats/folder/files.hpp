#pragma once

// Which of a folder's files are kept in step with a project.

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "common/formats/tiled/text/text_tree.hpp"
#include "cotile/v1/merging.pb.h"

namespace cotile {

// In the order in which they refer to each other: a file names only those of earlier kinds, but for a
// tileset's templates.
using FileKind = v1::stored::ProjectFile::Kind;

// Nothing for a file that cotile leaves alone. `bytes` is called only if the name does not tell.
std::optional<FileKind> kind_of_file(const std::string& path, const std::function<std::string()>& bytes);
// Whether the name is that of some kind of file, whatever it holds.
bool may_be_synced(const std::string& path);

// The paths that a file names, from the folder's top. Throws FormatError if it cannot be read.
std::vector<std::string> references_in(const std::string& path, std::string_view bytes);

// Rewrites each path that the file names, which `change` gets and gives from the folder's top. `to` is the
// file's own new path.
void rewrite_references(tiled::TextNode& root, const std::string& from, const std::string& to,
                        const std::function<std::string(const std::string&)>& change);

// How a file at `from` names the file at `to`.
std::string relative_path(const std::string& from, const std::string& to);

// The maps, worlds and project files among the paths, and all that those lead to.
std::set<std::string> files_to_push(
    std::span<const std::string> paths,
    const std::function<std::optional<FileKind>(const std::string&)>& kind_of,
    const std::function<std::vector<std::string>(const std::string&)>& references_of);

// The file's bytes at another path, where its references lead to the same files.
std::string moved_file(std::string_view bytes, const std::string& from, const std::string& to);

}  // namespace cotile
