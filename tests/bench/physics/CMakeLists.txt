add_executable(physics_bench physics_bench.cpp)
target_link_libraries(physics_bench PRIVATE weft_world)

add_executable(bodies_bench bodies_bench.cpp)
target_link_libraries(bodies_bench PRIVATE weft_world)

find_package(Bullet REQUIRED)
add_executable(bullet_bench bullet_bench.cpp)
target_include_directories(bullet_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(bullet_bench PRIVATE weft_core ${BULLET_LIBRARIES})
