pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq)

weft_module(store USES weft_core HIDES PkgConfig::SQLITE PkgConfig::LIBPQ)
