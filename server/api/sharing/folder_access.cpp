#include "server/api/sharing/folder_access.hpp"

#include "server/access/members.hpp"
#include "server/api/map_names.hpp"
#include "server/api/quotas.hpp"
#include "server/api/spool.hpp"
#include "server/folder/writing/refresh.hpp"

namespace cotile::api {

std::vector<std::string> with_folder(const Call& call, std::string_view project,
                                     const std::function<void(folder::Folder&)>& work) {
  constexpr int tries_max = 20;
  check_project_name(project);
  Database& reader = call.services.reader;
  for (int tries = 1;; ++tries) {
    if (call.request.abandoned.stop_requested()) throw client_gone();
    try {
      const Transaction snapshot(reader);
      folder::Folder files(reader, map_seen_by(reader, call.member, project));
      std::vector<std::string> warnings = bring_up_to_date(files, call.services.write, call.services.now);
      work(files);
      return warnings;
    } catch (const folder::FolderChanged& changed) {
      if (tries == tries_max) throw Refused(v1::Refusal::UNAVAILABLE, "{} Try again.", changed.what());
    }
  }
}

void save(const Call& call, folder::Folder& files, const std::function<void(Database&)>& also) {
  call.services.write([&](Database& writer) {
    files.save(writer, call.member.id());
    if (also) also(writer);
    require_room_for_bytes(call, writer);
  });
}

}  // namespace cotile::api
