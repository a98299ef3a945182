pkg_check_modules(MUPARSER REQUIRED IMPORTED_TARGET muparser)

weft_module(formula USES weft_core HIDES PkgConfig::MUPARSER PkgConfig::SLEEF)
