find_package(hwy REQUIRED GLOBAL)

weft_module(physics USES weft_core HIDES hwy::hwy)
# The contact loops are built from many small functions, which -O2 leaves as calls.
target_compile_options(weft_physics PRIVATE $<$<CONFIG:Release>:-O3>)
