foreach(module core physics formula world commands snapshot store rooms net cli)
  add_subdirectory(${module})
endforeach()

add_executable(weft main.cpp)
target_link_libraries(weft PRIVATE weft_cli)
install(TARGETS weft COMPONENT program)
include(packaging/Package.cmake)
