#include "common/formats/tiled/cell_data.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include "common/formats/tiled/document/base64.hpp"

namespace cotile::tiled {
namespace {

static_assert(std::endian::native == std::endian::little, "Binary cells are copied as they are.");

Fault damaged(Node data, std::string_view what) {
  return Fault("The cells of the layer {} are truncated or damaged: {}. Save it again from Tiled.",
               quote(data.parent().attribute("name").value()), what);
}

// Each read_ function returns false unless the input has exactly as many cells as `tiles`.

bool read_elements(Node data, Node holder, Tiles& tiles) {
  std::size_t count = 0;
  for (const Node tile : holder.children("tile")) {
    if (count == tiles.size()) return false;
    const auto gid = parsed<std::uint32_t>(tile.attribute("gid").as_string("0"));
    if (!gid) throw damaged(data, quote(tile.attribute("gid").value()) + " is not a tile number");
    tiles[count++] = Tile{*gid};
  }
  return count == tiles.size();
}

// Some programs write "7.0", and some write a flipped tile as a negative number.
std::optional<std::uint32_t> gid_in(std::string_view text) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  if (!text.starts_with('-')) return parsed<std::uint32_t>(text);
  const std::optional<std::int32_t> negative = parsed<std::int32_t>(text);
  return negative ? std::optional(static_cast<std::uint32_t>(*negative)) : std::nullopt;
}

bool read_csv(Node data, std::string_view text, Tiles& tiles) {
  for (Tile& tile : tiles) {
    if (text.empty()) return false;
    const std::string_view field = text.substr(0, text.find(','));
    const std::optional<std::uint32_t> gid = gid_in(trimmed(field));
    if (!gid) throw damaged(data, quote(trimmed(field).substr(0, 20)) + " is not a tile number");
    tile = Tile{*gid};
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
  return text.empty();
}

// Never writes past the end of `out`, however much the input would inflate to.
bool inflate_into(std::span<std::byte> out, std::string& bytes) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(out.data()),
                  .avail_out = static_cast<uInt>(out.size())};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  return status == Z_STREAM_END && stream.avail_out == 0;
}

bool read_base64(Node data, std::string_view text, Tiles& tiles) {
  std::optional<std::string> decoded = from_base64(text);
  if (!decoded) throw damaged(data, "they are not base64");
  std::string& bytes = *decoded;
  const std::size_t size = bytes.size();
  const std::span<std::byte> out = std::as_writable_bytes(std::span(tiles));
  const std::string_view compression = data.attribute("compression").value();
  if (compression == "zlib" || compression == "gzip") return inflate_into(out, bytes);
  if (compression == "zstd") return ZSTD_decompress(out.data(), out.size(), bytes.data(), size) == out.size();
  if (!compression.empty())
    throw Fault("Its layers are compressed with {}. Save it with zlib, gzip, zstd or none.",
                quote(compression));
  if (size != out.size()) return false;
  std::memcpy(out.data(), bytes.data(), size);
  return true;
}

bool read_cells(Node data, Node holder, Tiles& tiles) {
  const std::string_view encoding = data.attribute("encoding").value();
  if (encoding.empty()) return read_elements(data, holder, tiles);
  if (encoding == "csv") return read_csv(data, trimmed(holder.child_value()), tiles);
  if (encoding == "base64") return read_base64(data, trimmed(holder.child_value()), tiles);
  throw Fault("Its layers are encoded as {}. Save it with CSV or base64.", quote(encoding));
}

std::string csv_of(const Tiles& tiles, std::int32_t width) {
  std::string text = "\n";
  std::int32_t column = 0;
  for (const Tile tile : tiles) {
    const fmt::format_int digits(raw(tile));
    text.append(digits.data(), digits.size()).push_back(',');
    if (++column == width) {
      text += '\n';
      column = 0;
    }
  }
  text.erase(text.size() - 2, 1);
  return text;
}

std::string compressed(std::string_view bytes, std::string_view compression) {
  std::string in(bytes);
  if (compression.empty()) return in;
  constexpr std::size_t header_bytes_max = 64;
  std::string out(
      std::max<std::size_t>(ZSTD_compressBound(in.size()), compressBound(in.size())) + header_bytes_max,
      '\0');
  if (compression == "zstd") {
    out.resize(ZSTD_compress(out.data(), out.size(), in.data(), in.size(), ZSTD_CLEVEL_DEFAULT));
    return out;
  }
  constexpr int gzip_header = 16;
  constexpr int memory_level = 8;
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(in.data()),
                  .avail_in = static_cast<uInt>(in.size()),
                  .next_out = reinterpret_cast<Bytef*>(out.data()),
                  .avail_out = static_cast<uInt>(out.size())};
  const int window = MAX_WBITS + (compression == "gzip" ? gzip_header : 0);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, memory_level, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  out.resize(stream.total_out);
  return out;
}

}  // namespace

Tiles decode_cells(Node data, Node holder, std::size_t count, Sources& sources) {
  if (*data.attribute("compression").value() != '\0') sources.spend(count * sizeof(Tile));
  Tiles tiles(count);
  if (!read_cells(data, holder, tiles)) throw damaged(data, fmt::format("there should be exactly {}", count));
  return tiles;
}

Node add_chunk(Node data, CellRect cells) {
  const Node chunk = data.append_child("chunk");
  set_number(chunk, "x", cells.x);
  set_number(chunk, "y", cells.y);
  set_number(chunk, "width", cells.width);
  set_number(chunk, "height", cells.height);
  return chunk;
}

void encode_cells(Node data, Node holder, const Tiles& tiles, std::int32_t width) {
  const std::string_view encoding = data.attribute("encoding").value();
  if (encoding == "csv") {
    holder.text().set(csv_of(tiles, width).c_str());
  } else if (encoding == "base64") {
    const std::string_view bytes(reinterpret_cast<const char*>(tiles.data()), tiles.size() * sizeof(Tile));
    holder.text().set(base64_of(compressed(bytes, data.attribute("compression").value())).c_str());
  } else {
    for (const Tile tile : tiles) {
      const Node node = holder.append_child("tile");
      if (tile != no_tile) set_number(node, "gid", raw(tile));
    }
  }
}

}  // namespace cotile::tiled
