pkg_check_modules(CLI11 REQUIRED IMPORTED_TARGET CLI11)

weft_module(cli GLUE HIDES weft_net PkgConfig::CLI11)
