pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET libhwy)

weft_module(
  world
  USES weft_core weft_physics weft_formula
  HIDES PkgConfig::HIGHWAY)
