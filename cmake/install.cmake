# `cmake --install`, and `cpack` for the Debian packages.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

# The program writes its own man page and completions.
function(alea_install_generated what folder name)
  set(file ${PROJECT_BINARY_DIR}/generated/manual/${what}/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/manual/${what})
  add_custom_command(OUTPUT ${file} COMMAND alea generate ${what} > ${file} DEPENDS alea)
  add_custom_target(alea-generate-${what} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

install(TARGETS alea)
alea_install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 alea.1)
alea_install_generated(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions alea)
# zsh looks in site-functions, except under Debian's /usr. `cmake --install --prefix` can still change
# the prefix, so the folder is chosen then.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL "/usr" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()
]])
alea_install_generated(zsh "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}" _alea)
alea_install_generated(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d alea.fish)
# The manual stays beside what it links to.
install(DIRECTORY configs docs examples results DESTINATION ${CMAKE_INSTALL_DATADIR}/alea
        PATTERN "*.py" EXCLUDE)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/alea)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/alea)
install(TARGETS alea_library EXPORT alea INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/alea/alea.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/alea)
install(EXPORT alea NAMESPACE alea:: FILE aleaConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(aleaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/aleaConfigVersion.cmake DESTINATION ${package_folder})

# MPI is large, so the program that needs it is a package of its own.
if(TARGET alea-mpi)
  install(TARGETS alea-mpi COMPONENT mpi)
endif()

set(CPACK_GENERATOR DEB)
# So that the rules above see the package's real prefix, and not the folder that it is made in.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_PACKAGE_CONTACT "The alea project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME alea)
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS coinor-libclp1) # it is loaded at run time
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "gcc | c-compiler")
set(CPACK_DEBIAN_MAIN_DESCRIPTION "The program, its studies and manual, and the C++ library.")
set(CPACK_DEBIAN_MPI_DESCRIPTION "Lets alea run under mpirun.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "alea (= ${PROJECT_VERSION})")
include(CPack)
