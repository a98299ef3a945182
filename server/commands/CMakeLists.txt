find_package(nlohmann_json REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

weft_module(commands GLUE USES weft_world nlohmann_json::nlohmann_json HIDES Boost::headers OpenSSL::Crypto)
weft_embed(weft_commands scenes ${PROJECT_SOURCE_DIR}/server/scenes *.json)

# Every file here compiles the same JSON templates, so in batches the module builds in a third of the time.
set_target_properties(weft_commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
