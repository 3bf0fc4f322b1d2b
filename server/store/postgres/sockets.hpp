#pragma once

// No timeout of libpq's ends a wait for a server that hangs while its machine still answers. Hanging up does.

namespace cotile::postgres {

// Lists a connection's socket for as long as it lives.
class ListedSocket {
 public:
  explicit ListedSocket(int socket);
  ListedSocket(const ListedSocket&) = delete;
  ListedSocket& operator=(const ListedSocket&) = delete;
  ~ListedSocket();

 private:
  int duplicate_;  // libpq may close its own at any time, and the number would pass to another socket.
};

// From any thread. Every wait of this process for the database fails, and the next use connects afresh.
void hang_up_everywhere();

}  // namespace cotile::postgres
