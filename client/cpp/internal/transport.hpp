#pragma once

// HTTP and WebSocket, over TCP or TLS. A refusal by the server throws Refused, and any other failure
// ConnectionError.

#include <chrono>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "client/cpp/internal/address.hpp"

namespace cotile::internal {

struct Request {
  std::string method;
  std::string path;  // Below /api/v1.
  std::string body;
  std::string content_type = "application/json";
  std::chrono::seconds silence_max{60};
  std::istream* upload = nullptr;  // If set, the rest of it is sent in place of `body`.
};

// Returns the body of a successful answer.
std::string fetch(const Address& address, Request request);

// Streams a body of any size to `out`. It must have the content type, unless that is empty. It stops early if
// `out` fails.
void download(const Address& address, Request request, std::string_view content_type, std::ostream& out);

// One WebSocket connection to the server.
class WebSocket {
 public:
  // The protocol above the connection. Its functions are called on the thread that calls run().
  class Delegate {
   public:
    virtual ~Delegate() = default;
    // Once it returns nothing, it might not be called again until wake().
    virtual std::optional<std::string> next_frame() = 0;
    virtual void receive(std::string_view frame) = 0;
    // The server has been silent for a while, so the next frame should be a ping.
    virtual void ping() = 0;
  };

  WebSocket(const Address& address, std::chrono::milliseconds silence_max, Delegate& delegate);
  ~WebSocket();

  // Never returns. It throws when the connection breaks or is stopped, or when a Delegate function throws.
  [[noreturn]] void run(const std::string& path);

  // Both are safe from any thread.
  void wake();
  void stop();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace cotile::internal
