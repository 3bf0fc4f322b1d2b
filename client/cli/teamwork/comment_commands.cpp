#include <fmt/core.h>

#include "client/cli/commands.hpp"
#include "client/cli/output.hpp"
#include "client/cli/values.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/wire/convert.hpp"

namespace cotile::cli {
namespace {
namespace comment_topic {

constexpr Parameter text_argument{"TEXT", "", "What to say", read_text};
constexpr Parameter thread_argument{"THREAD", "", "An id that `cotile comment list` shows", read_id};
constexpr Parameter at_option{"--at", "X,Y", "The map pixel to pin it to", read_point};
constexpr Switch all_switch{"--all", "Include the threads that are resolved"};
constexpr Switch reopen_switch{"--reopen", "Open it again instead"};

void add(const Arguments& arguments) {
  const v1::Thread thread = Api(arguments.endpoint())
                                .add_comment(arguments[map_argument], point_from<Pixel>(arguments[at_option]),
                                             arguments[text_argument]);
  print_result(arguments, thread, std::to_string(thread.id()));
}

void reply(const Arguments& arguments) {
  const v1::Thread thread =
      Api(arguments.endpoint())
          .reply(arguments[map_argument], arguments[thread_argument], arguments[text_argument]);
  print_result(arguments, thread, fmt::format("Replied in thread {}.", thread.id()));
}

void resolve(const Arguments& arguments) {
  v1::ChangeThread change;
  change.set_resolved(!arguments.has(reopen_switch));
  const v1::Thread thread =
      Api(arguments.endpoint()).change_thread(arguments[map_argument], arguments[thread_argument], change);
  print_result(arguments, thread,
               fmt::format("Thread {} is {}.", thread.id(), thread.resolved() ? "resolved" : "open"));
}

void list(const Arguments& arguments) {
  v1::ThreadList threads = Api(arguments.endpoint()).comments(arguments[map_argument]);
  auto& listed = *threads.mutable_threads();
  if (!arguments.has(all_switch))
    listed.erase(std::remove_if(listed.begin(), listed.end(), std::mem_fn(&v1::Thread::resolved)),
                 listed.end());
  Table table{{"THREAD", "AT", "STATE", "WRITTEN", "AUTHOR", "TEXT"}};
  for (const v1::Thread& thread : listed) {
    std::vector<std::string> head{std::to_string(thread.id()),
                                  fmt::format("{},{}", thread.at().x(), thread.at().y()),
                                  thread.resolved() ? "resolved" : "open"};
    for (const v1::Comment& comment : thread.comments()) {
      std::vector<std::string>& row = table.emplace_back(std::exchange(head, {"", "", ""}));
      row.insert(row.end(), {time_text(comment.created_ms()), comment.author_name(), comment.text()});
    }
  }
  print_result(arguments, threads, table);
}

}  // namespace comment_topic
}  // namespace

Commands comment_commands() {
  using namespace comment_topic;
  return {
      {.name = "comment add",
       .summary = "Start a thread at a place on a map, and print its id",
       .required = {map_argument, text_argument, at_option},
       .switches = {json_switch},
       .details = "Viewers may comment too.",
       .examples = {"cotile comment add coast --at 320,96 'This bridge is too narrow'"},
       .run = add},
      {.name = "comment reply",
       .summary = "Add to a thread",
       .required = {map_argument, thread_argument, text_argument},
       .switches = {json_switch},
       .examples = {"cotile comment reply coast 1 'Widened it'"},
       .run = reply},
      {.name = "comment resolve",
       .summary = "Close a thread",
       .required = {map_argument, thread_argument},
       .switches = {reopen_switch, json_switch},
       .examples = {"cotile comment resolve coast 1"},
       .run = comment_topic::resolve},
      {.name = "comment list",
       .summary = "List a map's open threads",
       .required = {map_argument},
       .switches = {all_switch, json_switch},
       .examples = {"cotile comment list coast"},
       .run = list},
  };
}

}  // namespace cotile::cli
