#include "common/formats/folder/files.hpp"

#include "common/formats/core/paths.hpp"
#include "common/formats/registry.hpp"
#include "common/formats/tiled/sources.hpp"

namespace cotile {
namespace {

using File = v1::stored::ProjectFile;
using tiled::TextNode;

const std::map<std::string, FileKind, std::less<>> kinds_by_extension{
    {".png", File::IMAGE},
    {".jpg", File::IMAGE},
    {".jpeg", File::IMAGE},
    {".gif", File::IMAGE},
    {".bmp", File::IMAGE},
    {".tsx", File::TILESET},
    {".tsj", File::TILESET},
    {".tx", File::TEMPLATE},
    {".tj", File::TEMPLATE},
    {".tmx", File::MAP},
    {".tmj", File::MAP},
    {".world", File::WORLD},
    {tiled::project_file_extension, File::TYPES}};

// Of a file that may be anything, or cut short.
std::optional<FileKind> kind_by_contents(std::string_view text) {
  const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  if (has("\"tilewidth\"") && has("\"layers\"") && has("\"orientation\"")) return File::MAP;
  if (has("<map ") && has(" tilewidth=")) return File::MAP;
  if (has("\"tilewidth\"") || (has("<tileset ") && has(" tilewidth="))) return File::TILESET;
  if (has("<template") || (has("\"object\"") && has("\"template\""))) return File::TEMPLATE;
  return std::nullopt;
}

// With `with_properties`, also the values of properties of the type `file`.
void for_each_reference(TextNode& node, bool with_properties, const std::function<void(TextNode&)>& visit) {
  const bool is_file_property = with_properties && node.text_of("type") == "file";
  for (TextNode& child : node.children) {
    if (child.name == "value" || child.name == "propertyTypes") {
      if (is_file_property && child.is_leaf()) visit(child);
    } else if (!child.is_leaf()) {
      if (with_properties || child.name != "properties") for_each_reference(child, with_properties, visit);
    } else if (child.name == "source" || child.name == "image" || child.name == "template" ||
               child.name == "fileName") {
      visit(child);
    }
  }
}

bool is_relative(std::string_view path) {
  return !path.empty() && !path.starts_with('/') && path.find(':') == std::string_view::npos;
}

}  // namespace

std::optional<FileKind> kind_of_file(const std::string& path, const std::function<std::string()>& bytes) {
  const auto known = kinds_by_extension.find(extension_of(path));
  if (known != kinds_by_extension.end()) return known->second;
  return may_be_synced(path) ? kind_by_contents(bytes()) : std::nullopt;
}

bool may_be_synced(const std::string& path) {
  const std::string extension = extension_of(path);
  return kinds_by_extension.contains(extension) || extension == ".json" || extension == ".xml";
}

std::vector<std::string> references_in(const std::string& path, std::string_view bytes) {
  return tiled::in_file(path, [&] {
    std::set<std::string> paths;
    tiled::TextFile file(bytes);
    for_each_reference(file.root, /*with_properties=*/false, [&](const TextNode& leaf) {
      if (is_relative(leaf.text())) paths.insert(tiled::resolve(path, leaf.text()).generic_string());
    });
    return std::vector(paths.begin(), paths.end());
  });
}

void rewrite_references(TextNode& root, const std::string& from, const std::string& to,
                        const std::function<std::string(const std::string&)>& change) {
  for_each_reference(root, /*with_properties=*/true, [&](TextNode& leaf) {
    if (!is_relative(leaf.text())) return;
    const std::string target = change(tiled::resolve(from, leaf.text()).generic_string());
    if (tiled::resolve(to, leaf.text()) != target) leaf.set_text(relative_path(to, target));
  });
}

std::string relative_path(const std::string& from, const std::string& to) {
  return std::filesystem::path(to)
      .lexically_relative(std::filesystem::path(from).parent_path())
      .generic_string();
}

std::set<std::string> files_to_push(
    std::span<const std::string> paths,
    const std::function<std::optional<FileKind>(const std::string&)>& kind_of,
    const std::function<std::vector<std::string>(const std::string&)>& references_of) {
  std::vector<std::string> next;
  for (const std::string& path : paths) {
    if (kind_of(path) >= File::TYPES) next.push_back(path);
  }
  std::set<std::string> chosen(next.begin(), next.end());
  const PathIndex index(paths);
  while (!next.empty()) {
    const std::string path = std::move(next.back());
    next.pop_back();
    for (const std::string& reference : references_of(path)) {
      const std::optional<std::string> found =
          chosen.contains(reference) ? std::nullopt : index.find(reference);
      if (found && kind_of(*found) && chosen.insert(*found).second) next.push_back(*found);
    }
  }
  return chosen;
}

std::string moved_file(std::string_view bytes, const std::string& from, const std::string& to) {
  tiled::TextFile text(bytes);
  rewrite_references(text.root, from, to, std::identity());
  return text.bytes();
}

}  // namespace cotile
