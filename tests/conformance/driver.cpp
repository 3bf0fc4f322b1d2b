// The conformance suite's driver for the C++ library. README.md describes its commands.

#include <cstdint>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>

#include "client/cpp/cotile/sdk/bot.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"

namespace cotile {
namespace {

using google::protobuf::Value;

template <typename Message>
Message parsed(const Value& json) {
  Message message;
  parse_json(to_json(json), message);
  return message;
}

std::string json_string(const std::string& text) {
  Value value;
  value.set_string_value(text);
  return to_json(value);
}

std::string json_list(const std::vector<std::string>& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

std::string outcome_of(const Answer& answer) {
  if (answer.refusal) {
    return fmt::format(R"({{"refusal": "{}"}})", v1::Refusal::Code_Name(answer.refusal->code()));
  }
  return answer.object == ObjectId{} ? "{}" : fmt::format(R"({{"object": "{}"}})", raw(answer.object));
}

std::string contents_of(const Map& map, LayerId layer, CellRect cells) {
  const TileLayer& grid = map.tiles.at(layer);
  std::vector<std::string> corners;
  for_each_point(corners_of(cells),
                 [&](Corner corner) { corners.push_back(std::to_string(raw(grid.at(corner)))); });

  std::vector<std::string> cell_terrains;
  std::vector<std::string> tiles;
  for_each_point(cells, [&](Cell cell) {
    cell_terrains.push_back(std::to_string(raw(map.cell_grid(layer).at(Corner{cell.x, cell.y}))));
    const Tile tile = grid.tile_at(cell);
    tiles.push_back(tile == derived_tile ? "null" : std::to_string(raw(tile)));
  });

  std::vector<std::string> objects;
  for (const auto& [id, object] : map.scenery.objects()) {
    objects.push_back(fmt::format(R"({{"id": "{}", "x": {}, "y": {}}})", raw(id), object->x, object->y));
  }
  std::vector<std::string> terrains;
  for (const auto& terrain : map.outline.terrains) terrains.push_back(json_string(terrain.name));

  return fmt::format(R"({{"corners": {}, "cellTerrains": {}, "tiles": {}, "objects": {}, "terrains": {}}})",
                     json_list(corners), json_list(cell_terrains), json_list(tiles), json_list(objects),
                     json_list(terrains));
}

class Driver {
 public:
  std::string answer(const google::protobuf::Struct& command) {
    const auto field = [&](const std::string& key) -> const Value& { return command.fields().at(key); };
    const auto cells = [&] { return rect_from<CellRect>(parsed<v1::Rect>(field("cells"))); };
    const std::string& verb = field("do").string_value();

    if (verb == "open") {
      const auto keep = [this](const Answer& answer) { outcomes_.push_back(outcome_of(answer)); };
      bot_.emplace(Endpoint::from_environment(), field("map").string_value(), BotOptions{.on_answer = keep});
      return "{}";
    }
    if (!bot_) throw std::invalid_argument("No map is open.");
    if (verb == "submit") {
      for (const Value& edit : field("edits").list_value().values()) {
        submitted_.push_back(bot_->submit(parsed<v1::Edit>(edit)));
      }
      return "{}";
    }
    if (verb == "flush") {
      bot_->flush();
      return fmt::format(R"({{"outcomes": {}}})", json_list(take_outcomes()));
    }
    if (verb == "apply") return outcome_of(bot_->apply(parsed<v1::Edit>(field("edit"))));
    if (verb == "subscribe") {
      bot_->subscribe(cells());
      return "{}";
    }
    if (verb == "read") {
      const LayerId layer{static_cast<std::uint32_t>(field("layer").number_value())};
      return contents_of(bot_->confirmed(), layer, cells());
    }
    throw std::invalid_argument("There is no command " + verb);
  }

 private:
  std::vector<std::string> take_outcomes() {
    std::vector<std::string> outcomes;
    for (const std::uint64_t number : std::exchange(submitted_, {}))
      outcomes.push_back(outcomes_.at(number - 1));
    return outcomes;
  }

  std::vector<std::uint64_t> submitted_;  // The edits' numbers, since the last flush.
  std::vector<std::string> outcomes_;     // Of every edit. The bot's thread adds to it until a flush returns.
  std::optional<Bot> bot_;
};

void drive() {
  Driver driver;
  for (std::string line; std::getline(std::cin, line);) {
    google::protobuf::Struct command;
    parse_json(line, command);
    try {
      std::cout << driver.answer(command);
    } catch (const Refused& refused) {
      std::cout << fmt::format(R"({{"error": "{}", "message": {}}})", v1::Refusal::Code_Name(refused.code()),
                               json_string(refused.what()));
    }
    std::cout << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace cotile

int main() {
  try {
    cotile::drive();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
