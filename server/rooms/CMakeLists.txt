find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET GLOBAL prometheus-cpp-core)
pkg_check_modules(QRENCODE REQUIRED IMPORTED_TARGET libqrencode)

weft_module(
  rooms GLUE
  USES weft_commands weft_snapshot weft_store spdlog::spdlog PkgConfig::PROMETHEUS Threads::Threads
  HIDES OpenSSL::Crypto PkgConfig::QRENCODE)
