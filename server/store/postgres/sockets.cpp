#include "server/store/postgres/sockets.hpp"

#include <mutex>
#include <set>

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace cotile::postgres {
namespace {

std::mutex descriptors_mutex;
std::set<int> descriptors;

}  // namespace

RegisteredSocket::RegisteredSocket(int socket) : duplicate_(fcntl(socket, F_DUPFD_CLOEXEC, 0)) {
  const std::scoped_lock lock(descriptors_mutex);
  descriptors.insert(duplicate_);
}

RegisteredSocket::~RegisteredSocket() {
  const std::scoped_lock lock(descriptors_mutex);
  descriptors.erase(duplicate_);
  close(duplicate_);
}

void disconnect_all() {
  const std::scoped_lock lock(descriptors_mutex);
  for (const int descriptor : descriptors) shutdown(descriptor, SHUT_RDWR);
}

}  // namespace cotile::postgres
