#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

struct ssl_ctx_st;

namespace cotile {

// A TCP relay on loopback that does to a link what networks and proxies do.
class Relay {
 public:
  struct Options {
    std::string sub_path;        // Required of each request, and taken off it.
    std::filesystem::path cert;  // With both, clients must speak TLS.
    std::filesystem::path key;
    bool eavesdrops;
    std::chrono::milliseconds delay;  // Added to each round trip.
  };

  explicit Relay(std::uint16_t server_port, Options options = {});
  ~Relay();

  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }

  // On the links that are open now, the server's bytes vanish without a sign.
  void lose_answers();
  // Closes the open links, and each new one until mend().
  void cut();
  void mend();
  // Changes these bytes the next time that the server sends them.
  void corrupt(std::string from, std::string to);

  // If it eavesdrops, all that it has passed on, in both directions.
  [[nodiscard]] std::string overheard();

 private:
  void accept_links();
  void serve(int client, std::uint64_t link, const std::stop_token& stop);
  const std::string& overhear(const std::string& bytes);
  [[nodiscard]] bool is_cut(std::uint64_t link);
  std::string meddle(std::string answer, std::uint64_t link);

  std::uint16_t server_port_;
  std::shared_ptr<ssl_ctx_st> tls_;
  std::string sub_path_;
  bool eavesdrops_;
  std::chrono::milliseconds delay_;
  int listener_;
  std::uint16_t port_ = 0;

  std::mutex mutex_;
  std::uint64_t links_ = 0;  // They are numbered from 1.
  std::uint64_t silent_through_ = 0;
  std::uint64_t cut_through_ = 0;
  bool down_ = false;
  std::string overheard_;
  std::optional<std::pair<std::string, std::string>> corruption_;
  std::jthread acceptor_;
};

}  // namespace cotile
