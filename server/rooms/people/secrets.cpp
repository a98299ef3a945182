#include "rooms/people/secrets.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>

#include "core/refusal.hpp"

namespace weft::rooms {

std::string new_key() {
  std::array<unsigned char, 16> bits{};
  if (RAND_bytes(bits.data(), bits.size()) != 1) {
    refuse(ErrorCode::unavailable, "the system gave no random numbers to make a key from");
  }
  return fmt::format("{:02x}", fmt::join(bits, ""));
}

Bytes hash_secret(std::string_view secret) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(), digest.data());
  return {digest.begin(), digest.end()};
}

bool same_hash(BytesView a, BytesView b) {
  return !a.empty() && a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace weft::rooms
