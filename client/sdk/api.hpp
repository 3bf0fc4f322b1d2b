#pragma once

#include <string>
#include <string_view>

#include "cotile/proto/refused.hpp"
#include "cotile/sdk/endpoint.hpp"
#include "cotile/v1/api.pb.h"

namespace cotile {

// The HTTP API. Each call blocks, is safe from any thread, and throws Refused or ConnectionError.
class Api {
 public:
  explicit Api(Endpoint endpoint);

  [[nodiscard]] v1::Member me() const;
  [[nodiscard]] v1::MemberList members() const;
  v1::NewMember create_member(const v1::CreateMember& request);

  [[nodiscard]] v1::MapList maps() const;
  [[nodiscard]] v1::MapInfo map(std::string_view name) const;
  v1::MapInfo create_map(const v1::CreateMap& request);
  v1::MapInfo delete_map(std::string_view name);

  // Both carry the bytes of a PNG file.
  v1::ImageInfo upload_image(std::string png);
  [[nodiscard]] std::string image(std::string_view id) const;

 private:
  Endpoint endpoint_;
};

}  // namespace cotile
