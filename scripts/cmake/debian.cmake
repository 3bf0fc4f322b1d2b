# `cpack` gives a Debian package of the two programs and a systemd service.

set(debian ${PROJECT_SOURCE_DIR}/scripts/debian)
set(only_in_package COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ${debian}/cotile.service DESTINATION /lib/systemd/system ${only_in_package})
install(FILES ${debian}/sysusers.conf DESTINATION lib/sysusers.d RENAME cotile.conf ${only_in_package})
install(FILES ${debian}/server.env DESTINATION /etc/cotile ${only_in_package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} cotile programs / ${PROJECT_BINARY_DIR} cotile service /)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cotile maintainers")
set(CPACK_PACKAGE_DESCRIPTION "People and bots paint one autotiled map at the same time. This package holds
the server with its browser editor, a systemd service, and the cotile command.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, init-system-helpers, systemd | systemd-sysusers")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${debian}/conffiles ${debian}/postinst ${debian}/prerm ${debian}/postrm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
