find_package(GTest REQUIRED)

# One program a folder, named FOLDER_tests, linked to the module of the same name and run from the
# top of the checkout. A folder's Extra.cmake adds what else it needs. The physics is tested
# through the world's objects.
foreach(module core formula world commands snapshot store rooms net)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp)
  add_executable(${module}_tests ${sources})
  target_include_directories(${module}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${module}_tests PRIVATE weft_${module} GTest::gmock GTest::gtest_main)
  # The tests spend their time in the modules; unoptimised they build three times as fast.
  target_compile_options(${module}_tests PRIVATE -O0)
  add_test(NAME ${module} COMMAND ${module}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  include(${module}/Extra.cmake OPTIONAL)
endforeach()
