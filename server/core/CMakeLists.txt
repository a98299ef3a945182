find_package(fmt REQUIRED)
pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET GLOBAL sleef)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

weft_module(core USES fmt::fmt Threads::Threads HIDES PkgConfig::SLEEF PkgConfig::XXHASH PkgConfig::ZSTD)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")
