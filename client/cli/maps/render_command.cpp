#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/files.hpp"
#include "client/cli/progress.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/image/png.hpp"
#include "common/image/render.hpp"
#include "common/map/projection.hpp"
#include "common/view/draw_list.hpp"
#include "common/wire/convert.hpp"

namespace cotile::cli {
namespace render_topic {

constexpr Parameter output_option{"-o,--output", "PNG", "The file to write, or - for standard output",
                                  read_path};
constexpr Parameter view_option{"--view", "X,Y,W,H", "In map pixels. Default: the whole map", read_rect};

void render_map(const Arguments& arguments) {
  Bot bot = connect(arguments);
  const Outline outline = bot.outline();
  const PixelRect view = arguments.has(view_option) ? rect_from<PixelRect>(arguments[view_option])
                                                    : pixels_of(outline.bounds, outline);
  check_view(view);
  bot.subscribe(cells_showing_in(outline, view));
  const Map map = bot.confirmed();  // Only what the view touches.
  bot.close();

  const Api api(arguments.endpoint());
  const LoadImage load = [&](const ImageId& image) { return decode_png(api.image(image)); };

  Progress progress("rows drawn", view.height);
  write_file(arguments[output_option], [&](std::ostream& out) {
    render_png(out, map, view, load, [&](std::int32_t rows) { progress.show(rows); });
  });
}

}  // namespace render_topic

Commands render_commands() {
  using namespace render_topic;
  return {
      {.name = "render",
       .summary = "Draw a map, or a view of it, as a PNG",
       .required = {map_argument, output_option},
       .optional = {view_option, version_option},
       .details = "The picture is transparent where nothing is. Only what the view touches is fetched.",
       .examples = {"cotile render coast -o coast.png",
                    "cotile render coast --view -50,300,640,480 -o shore.png"},
       .run = render_map},
  };
}

}  // namespace cotile::cli
