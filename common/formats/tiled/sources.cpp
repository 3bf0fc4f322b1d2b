#include "common/formats/tiled/sources.hpp"

#include <algorithm>

#include "common/formats/tiled/document/base64.hpp"
#include "common/formats/tiled/document/json.hpp"
#include "common/image/other_formats.hpp"
#include "common/image/png.hpp"

namespace cotile::tiled {
namespace {

constexpr std::size_t warnings_max = 100;
constexpr std::uint32_t opaque = 0xFF00'0000;

std::string without_colour(std::string_view png, std::uint32_t colour) {
  const Rgba key{.red = static_cast<std::uint8_t>(colour >> 16U),
                 .green = static_cast<std::uint8_t>(colour >> 8U),
                 .blue = static_cast<std::uint8_t>(colour),
                 .alpha = 255};
  Image image = decode_png(png);
  for (std::int32_t y = 0; y < image.size().height; ++y) std::ranges::replace(image.row(y), key, Rgba{});
  return encode_png(image);
}

}  // namespace

Path resolve(const Path& file, std::string reference) {
  std::ranges::replace(reference, '\\', '/');
  return (file.parent_path() / reference).lexically_normal();
}

Fault missing_file(std::string_view kind, const Path& file) {
  return Fault("The {} {} is missing. Supply it at that path.", kind, quote(file.generic_string()));
}

void prefix_file_properties(Node node, const Path& folder) {
  if (folder.empty() || folder == ".") return;
  for (const std::string_view element : {"property", "item"}) {
    for (const Node property : descendants(node, element)) {
      const std::string path = value_of(property);
      const bool is_relative = !path.empty() && !path.starts_with('/') && path.find(':') == std::string::npos;
      if (is_relative && std::string_view(property.attribute("type").value()) == "file")
        set_text(property, "value", resolve(folder / "", path).generic_string());
    }
  }
}

std::uint32_t parse_colour(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  const std::optional<std::uint32_t> colour = parsed<std::uint32_t>(digits, 16);
  if (!colour || (digits.size() != 6 && digits.size() != 8))
    throw Fault("{} is not a colour. Write it as #rrggbb or #aarrggbb.", quote(text));
  return digits.size() == 6 ? *colour | opaque : *colour;
}

Node Sources::find(const Path& file, const char* kind) {
  auto found = documents_.find(file);
  if (found == documents_.end()) {
    const std::optional<std::string> text = read_(file);
    if (!text) return {};
    found = documents_.try_emplace(file).first;
    found->second.bytes = text->size();
    spend(text->size());
    in_file(file, [&] { parse(*text, file, found->second.document); });
  } else {
    spend(found->second.bytes);  // Counted again, since each use copies it.
  }
  const Node root = found->second.document.document_element();
  in_file(file, [&] {
    if (!is(root, kind))
      throw Fault("It is not a Tiled {0}. Give a {0} that Tiled saved as XML or JSON, in UTF-8.", kind);
  });
  return root;
}

Node Sources::open(const Path& file, const char* kind) {
  const Node root = find(file, kind);
  if (root.empty()) throw missing_file(kind, file);
  return root;
}

// Picks XML or JSON by the contents, since extensions vary. The document stays empty if it is neither.
void Sources::parse(std::string_view text, const Path& file, Document& document) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const std::string_view content = trimmed(text);
  if (content.empty()) throw Fault("It is empty. Save it again from Tiled.");

  const bool is_utf16_xml = text.starts_with("\xFF\xFE<") || text.starts_with("\xFE\xFF");
  if (content.starts_with('{')) parse_json(text, document);
  if (content.starts_with('<') || is_utf16_xml) parse_xml(text, document);
  if (!make_valid(document)) {
    warn(fmt::format("{} has text that is not UTF-8, or control characters. They were replaced with U+FFFD.",
                     quote(file.generic_string())));
  }
}

std::optional<KeptImage> Sources::take_image(Node owner, const Path& file, std::optional<Path>* missing) {
  const Node image = owner.child("image");
  const std::string source = image.attribute("source").value();
  const std::pair<Path, std::string> key{resolve(file, source), image.attribute("trans").value()};
  std::optional<KeptImage> kept;
  if (const Node data = image.child("data"); source.empty() && !data.empty()) {
    kept = keep_image(from_base64(data.child_value()).value_or(""), file, key.second);
  } else if (!source.empty()) {
    if (!images_.contains(key)) {
      std::optional<std::string> bytes = read_(key.first);
      if (!bytes && missing == nullptr) throw missing_file("image", key.first);
      if (!bytes) *missing = key.first;
      if (!bytes) return std::nullopt;
      images_.emplace(key, keep_image(*std::move(bytes), key.first, key.second));
    }
    kept = images_.at(key);
    set_text(owner, note::image, valid_text(key.first.stem().string()));
  }
  if (kept) image_files_.emplace(kept->id, source.empty() ? Path() : key.first);
  owner.remove_child(image);
  return kept;
}

KeptImage Sources::keep_image(std::string bytes, const Path& file, std::string_view colour_key) {
  spend(bytes.size());
  try {
    std::string png = as_png(std::move(bytes));
    const PixelSize size = check_png(png);
    pixels_ += std::int64_t{size.width} * size.height;
    if (pixels_ > import_pixels_max)
      throw Fault("Its images have more than {} pixels, which is the limit. Remove unused tilesets.",
                  import_pixels_max);
    if (!colour_key.empty()) png = without_colour(png, parse_colour(colour_key));
    return {keep_(png, size), size};
  } catch (const ImageError& error) {
    throw Fault("The image {} cannot be used. {}", quote(file.generic_string()), error.what());
  }
}

void Sources::spend(std::size_t bytes) {
  bytes_ += bytes;
  if (bytes_ > import_bytes_max) {
    throw Fault(
        "With the files that it names it comes to more than {} MB once inflated, which is the limit. Split "
        "it.",
        import_bytes_max >> 20U);
  }
}

void Sources::warn(const std::string& warning) {
  if (warnings_.size() < warnings_max && std::ranges::count(warnings_, warning) == 0)
    warnings_.push_back(warning);
}

}  // namespace cotile::tiled
