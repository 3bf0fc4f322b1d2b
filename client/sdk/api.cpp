#include "cotile/sdk/api.hpp"

#include <utility>

#include "cotile/proto/json.hpp"
#include "cotile/sdk/internal/transport.hpp"

namespace cotile {
namespace {

using internal::Address;
using internal::path_segment;

template <typename Reply>
Reply call(const Endpoint& endpoint, internal::Request request) {
  const Address address(endpoint);
  const std::string body = fetch(address, std::move(request));
  Reply reply;
  try {
    parse_json(body, reply);
  } catch (const Refused& unreadable) {
    throw ConnectionError(fmt::format(
        "{} did not answer as a cotile server does. Check the URL, and that this client is as new as the "
        "server. {}",
        address.url, unreadable.what()));
  }
  return reply;
}

std::string name_body(std::string_view name) {
  v1::MapName message;
  message.set_name(std::string(name));
  return to_json(message);
}

}  // namespace

Api::Api(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

v1::Member Api::me() const {
  return call<v1::Member>(endpoint_, {"GET", "/me"});
}

v1::MemberList Api::members() const {
  return call<v1::MemberList>(endpoint_, {"GET", "/members"});
}

v1::NewMember Api::create_member(const v1::CreateMember& request) {
  return call<v1::NewMember>(endpoint_, {"POST", "/members", to_json(request)});
}

v1::MapList Api::maps() const {
  return call<v1::MapList>(endpoint_, {"GET", "/maps"});
}

v1::MapInfo Api::map(std::string_view name) const {
  return call<v1::MapInfo>(endpoint_, {"GET", "/maps/" + path_segment(name)});
}

v1::MapInfo Api::create_map(const v1::CreateMap& request) {
  return call<v1::MapInfo>(endpoint_, {"POST", "/maps", to_json(request)});
}

v1::MapInfo Api::rename_map(std::string_view name, std::string_view new_name) {
  return call<v1::MapInfo>(endpoint_,
                           {"POST", "/maps/" + path_segment(name) + "/rename", name_body(new_name)});
}

v1::MapInfo Api::duplicate_map(std::string_view name, std::string_view new_name) {
  return call<v1::MapInfo>(endpoint_,
                           {"POST", "/maps/" + path_segment(name) + "/duplicate", name_body(new_name)});
}

v1::MapInfo Api::delete_map(std::string_view name) {
  return call<v1::MapInfo>(endpoint_, {"DELETE", "/maps/" + path_segment(name)});
}

v1::Trash Api::trash() const {
  return call<v1::Trash>(endpoint_, {"GET", "/trash"});
}

v1::MapInfo Api::restore_map(std::uint64_t trash_id, std::string_view new_name) {
  return call<v1::MapInfo>(endpoint_,
                           {"POST", fmt::format("/trash/{}/restore", trash_id), name_body(new_name)});
}

v1::ImageInfo Api::upload_image(std::string png) {
  return call<v1::ImageInfo>(endpoint_, {"POST", "/images", std::move(png), "image/png"});
}

std::string Api::image(std::string_view id) const {
  return fetch(Address(endpoint_), {"GET", "/images/" + path_segment(id)});
}

}  // namespace cotile
