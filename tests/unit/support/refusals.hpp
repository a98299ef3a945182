#pragma once

#include <gmock/gmock.h>

#include <string>

#include "core/refusal.hpp"

namespace weft::testing {

// EXPECT_THAT([&] { ... }, refuses(code, "part of the message"));
inline auto refuses(ErrorCode code, const std::string& part = "") {
  using ::testing::Property;
  return ::testing::Throws<Refusal>(
      ::testing::AllOf(Property(&Refusal::code, code), Property(&Refusal::what, ::testing::HasSubstr(part))));
}

}  // namespace weft::testing
