#pragma once

// Changes Tiled's files as text, and asks Tiled's own programs for a second opinion.

#include <algorithm>
#include <fstream>
#include <iterator>
#include <string>

#include <gmock/gmock.h>

#include "common/formats/tiled/tiled.hpp"
#include "common/image/png.hpp"
#include "tests/support/command.hpp"
#include "tests/support/temp_folder.hpp"

namespace cotile {

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, testing::HasSubstr(from));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

// Blending rounds a little differently in Tiled.
inline int pixels_differing(const Image& a, const Image& b) {
  if (a.size() != b.size()) {
    ADD_FAILURE() << a.size().width << "x" << a.size().height << " against " << b.size().width << "x"
                  << b.size().height;
    return -1;
  }
  int count = 0;
  for_each_point(a.rect(), [&](Pixel at) {
    constexpr Rgba backdrop{255, 0, 255, 255};
    const Rgba first = over(a.at(at), backdrop);
    const Rgba second = over(b.at(at), backdrop);
    if (std::max({std::abs(first.red - second.red), std::abs(first.green - second.green),
                  std::abs(first.blue - second.blue)}) > 2)
      ++count;
  });
  return count;
}

// Runs a command that ends in an input and an output, and gives the output.
inline std::string run_tiled(const FileSet& set, Words words, const std::string& in, const std::string& out) {
  const TempFolder folder;
  for (const auto& [name, bytes] : set) {
    std::filesystem::create_directories((folder.path() / name).parent_path());
    std::ofstream(folder.path() / name, std::ios::binary) << bytes;
  }
  words.insert(words.end(), {folder.path() / in, folder.path() / out});
  const Finished run = run_program(words, {{"QT_QPA_PLATFORM", "offscreen"}, {"HOME", folder.path()}});
  EXPECT_EQ(run.status, 0) << run.err;
  std::ifstream result(folder.path() / out, std::ios::binary);
  return {std::istreambuf_iterator<char>(result), {}};
}

}  // namespace cotile
