find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS url)
find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)

weft_module(net GLUE USES weft_rooms HIDES Boost::url OpenSSL::SSL ZLIB::ZLIB)
weft_embed(net page ${PROJECT_SOURCE_DIR}/client-web *.html *.css *.js *.svg *.webp *.png *.jpg BUNDLE src)
