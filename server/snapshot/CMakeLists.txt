weft_module(snapshot USES weft_world)

# Their loops run over every point of every frame, and only -O3 turns them into vector code.
set_source_files_properties(codec/series.cpp codec/tracks.cpp codec/body_delta_encoder.cpp
  codec/water_delta_encoder.cpp water_rasteriser.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
