find_program(NPM npm REQUIRED)

# cotile_npm_packages(VARIABLE [NPM_FLAG...]) gives the rule that installs the packages in the current folder's
# package-lock.json. VARIABLE is set to the file to depend on.
function(cotile_npm_packages variable)
  set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  add_custom_command(
    OUTPUT ${installed}
    COMMAND ${NPM} ci --loglevel=error ${ARGN}
    DEPENDS package-lock.json
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Installing the npm packages of ${folder}")
  set(${variable} ${installed} PARENT_SCOPE)
endfunction()
