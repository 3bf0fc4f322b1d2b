#include "tests/support/relay.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <deque>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/loopback.hpp"

namespace cotile {
namespace {

using Clock = std::chrono::steady_clock;

// How soon a link notices that it has been cut or stopped.
constexpr std::chrono::milliseconds poll_interval{10};

struct DelayedAnswer {
  Clock::time_point due;
  std::string bytes;  // Empty at the end.
};

timespec time_to_wait(const std::deque<DelayedAnswer>& answers) {
  const std::chrono::nanoseconds wait = answers.empty() ? poll_interval : answers.front().due - Clock::now();
  return {.tv_nsec = std::clamp<std::chrono::nanoseconds>(wait, {}, poll_interval).count()};
}

// One side of a link, plain or encrypted. OpenSSL's BIOs give both the same calls.
class End {
 public:
  End(int socket, SSL_CTX* tls) : socket_(socket), bio_(BIO_new_socket(socket, BIO_CLOSE), BIO_free_all) {
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (tls != nullptr) bio_.reset(BIO_push(BIO_new_ssl(tls, 0), bio_.release()));
  }

  [[nodiscard]] pollfd readable() const { return {.fd = socket_, .events = POLLIN}; }

  // Empty at the end. The buffer holds a whole TLS record, so nothing is left where poll() cannot see it.
  std::string read() {
    std::string bytes(65'536, '\0');
    std::size_t count = 0;
    BIO_read_ex(bio_.get(), bytes.data(), bytes.size(), &count);
    bytes.resize(count);
    return bytes;
  }

  bool write(std::string_view bytes) {
    for (std::size_t count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
      if (BIO_write_ex(bio_.get(), bytes.data(), bytes.size(), &count) != 1) return false;
    }
    return true;
  }

 private:
  int socket_;
  std::unique_ptr<BIO, decltype(&BIO_free_all)> bio_;
};

std::shared_ptr<SSL_CTX> tls_context(const Relay::Options& options) {
  if (options.cert.empty()) return nullptr;
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (SSL_CTX_use_certificate_chain_file(context.get(), options.cert.c_str()) != 1 ||
      SSL_CTX_use_PrivateKey_file(context.get(), options.key.c_str(), SSL_FILETYPE_PEM) != 1) {
    throw std::runtime_error("The relay cannot read its certificate or key.");
  }
  return context;
}

bool replace_first(std::string& text, std::string_view from, std::string_view to) {
  const std::size_t at = text.find(from);
  if (at != std::string::npos) text.replace(at, from.size(), to);
  return at != std::string::npos;
}

}  // namespace

Relay::Relay(std::uint16_t server_port, Options options)
    : server_port_(server_port),
      tls_(tls_context(options)),
      sub_path_(std::move(options.sub_path)),
      eavesdrops_(options.eavesdrops),
      delay_(options.delay),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      port_(bind_to_free_port(listener_)) {
  if (listen(listener_, SOMAXCONN) != 0) throw std::system_error(errno, std::generic_category(), "listen");
  acceptor_ = std::jthread([this] { accept_links(); });
}

Relay::~Relay() {
  shutdown(listener_, SHUT_RDWR);
  acceptor_.join();
  close(listener_);
}

void Relay::lose_answers() {
  const std::scoped_lock lock(mutex_);
  silent_through_ = links_;
}

void Relay::cut() {
  const std::scoped_lock lock(mutex_);
  cut_through_ = links_;
  down_ = true;
}

void Relay::mend() {
  const std::scoped_lock lock(mutex_);
  down_ = false;
}

void Relay::corrupt(std::string from, std::string to) {
  const std::scoped_lock lock(mutex_);
  corruption_.emplace(std::move(from), std::move(to));
}

void Relay::accept_links() {
  // OpenSSL writes without MSG_NOSIGNAL. The links' threads inherit this mask.
  sigset_t broken_pipe;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);

  std::vector<std::jthread> threads;
  for (int client = 0; (client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t link = ++links_;
    if (down_) cut_through_ = link;
    threads.emplace_back([this, client, link](const std::stop_token& stop) { serve(client, link, stop); });
  }
}

void Relay::serve(int client_socket, std::uint64_t link, const std::stop_token& stop) {
  End client(client_socket, tls_.get());
  const int server_socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  End server(server_socket, nullptr);
  if (!connect_to_port(server_socket, server_port_)) return;

  std::deque<DelayedAnswer> answers;
  bool first_request = !sub_path_.empty();
  while (!stop.stop_requested()) {
    std::array sockets{client.readable(), server.readable()};
    const timespec timeout = time_to_wait(answers);
    ppoll(sockets.data(), sockets.size(), &timeout, nullptr);
    if (is_cut(link)) return;
    if (sockets[0].revents != 0) {
      std::string bytes = client.read();
      if (std::exchange(first_request, false) && !replace_first(bytes, " " + sub_path_ + "/", " /")) return;
      if (bytes.empty() || !server.write(overhear(bytes))) return;
    }
    if (sockets[1].revents != 0) answers.push_back({Clock::now() + delay_, overhear(server.read())});
    for (; !answers.empty() && answers.front().due <= Clock::now(); answers.pop_front()) {
      std::string& bytes = answers.front().bytes;
      if (bytes.empty() || !client.write(meddle(std::move(bytes), link))) return;
    }
  }
}

std::string Relay::overheard() {
  const std::scoped_lock lock(mutex_);
  return overheard_;
}

const std::string& Relay::overhear(const std::string& bytes) {
  const std::scoped_lock lock(mutex_);
  if (eavesdrops_) overheard_ += bytes;
  return bytes;
}

bool Relay::is_cut(std::uint64_t link) {
  const std::scoped_lock lock(mutex_);
  return link <= cut_through_;
}

std::string Relay::meddle(std::string answer, std::uint64_t link) {
  const std::scoped_lock lock(mutex_);
  if (link <= silent_through_) return {};
  if (corruption_ && replace_first(answer, corruption_->first, corruption_->second)) corruption_.reset();
  return answer;
}

}  // namespace cotile
