# `cpack`, or the target `package`, makes the Debian package. A plain install is the program alone.
set(here ${CMAKE_CURRENT_LIST_DIR})
install(FILES ${here}/weft.service DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(
  FILES ${here}/weft.default
  DESTINATION /etc/default
  RENAME weft
  PERMISSIONS OWNER_READ OWNER_WRITE
  COMPONENT service
  EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Weft maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Steps cloth, ropes, soft bodies and particles at 60 Hz and streams them to browsers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL program service)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${here}/conffiles ${here}/postinst ${here}/prerm ${here}/postrm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
