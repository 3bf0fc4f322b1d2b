#pragma once

// What a map must be, worked out the slow and obvious way: replay every live gesture from nothing.
// It shares no code with the room.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/map/core/geometry.hpp"

namespace cotile::model {

using Corners = std::map<Corner, char>;  // A terrain's name, or '.'.

struct Placed {
  std::uint64_t id = 0;
  double x = 0;
};

struct Moved {
  std::uint64_t id = 0;
  double x = 0;
};

struct Removed {
  std::uint64_t id = 0;
};

using Effect = std::variant<Corners, Placed, Moved, Removed, CellRect>;

struct World {
  CellRect bounds;
  Corners corners;
  std::map<std::uint64_t, double> objects;  // Each one's x.

  [[nodiscard]] char at(Corner corner) const;
  [[nodiscard]] std::string row(std::int32_t y) const;

  // What a stroke covers now.
  [[nodiscard]] Corners rectangle(CornerRect rect, char terrain) const;
  [[nodiscard]] Corners fill(Corner start, char terrain) const;
};

struct Gesture {
  std::uint64_t id = 0;  // The revision of its first write.
  int author = 0;
  std::string run;
  bool live = true;
  std::uint64_t done_at = 0;     // The revision at which its author last wrote to it or redid it.
  std::uint64_t changed_at = 0;  // The revision at which `live` last changed.
  std::optional<int> reverter;   // Whose revert that was.
  bool revert_undone = false;
};

// What an undo or a redo does.
struct Step {
  std::vector<std::size_t> gestures;  // None if it must be refused.
  bool live = false;
  bool of_revert = false;
};

class History {
 public:
  explicit History(CellRect bounds) : first_bounds_(bounds) {}

  [[nodiscard]] World replay() const;

  void begin(int author, const std::string& run);
  void end(int author);
  void write(int author, Effect effect);

  [[nodiscard]] const std::vector<Gesture>& gestures() const { return gestures_; }

  // Gestures up to this id stay as they are from now on.
  void fold_through(std::uint64_t id) { folded_ = id; }
  [[nodiscard]] bool is_folded(std::size_t gesture) const { return gestures_[gesture].id <= folded_; }

  [[nodiscard]] Step to_undo(int author) const;
  [[nodiscard]] Step to_redo(int author) const;
  [[nodiscard]] std::vector<std::size_t> of_run(const std::string& run, bool live) const;

  // Whether giving them that state would take away an object that someone else has since worked on.
  [[nodiscard]] bool in_use(const std::vector<std::size_t>& gestures, bool live) const;

  // A reversal takes a revision for each of its parts, of which the model knows nothing.
  void skip_to(std::uint64_t revision) { revision_ = revision; }
  void undo(std::size_t gesture);
  void redo(std::size_t gesture);
  void revert(int member, const std::vector<std::size_t>& gestures, bool live, bool undone);

 private:
  void set_live(const std::vector<std::size_t>& gestures, bool live);
  [[nodiscard]] Step newest_revert(int member, bool undone, std::uint64_t after) const;

  struct Author {
    std::optional<std::string> begun;
    std::optional<std::size_t> open;
    std::vector<std::size_t> undone;
  };

  CellRect first_bounds_;
  std::vector<Gesture> gestures_;
  std::vector<std::pair<std::size_t, Effect>> log_;
  std::map<int, Author> authors_;
  std::uint64_t revision_ = 0;
  std::uint64_t folded_ = 0;
};

}  // namespace cotile::model
