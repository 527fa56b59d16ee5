# Runs printable.py. Whether PYTHON exists is decided when the test runs, not when it is configured.
if(EXISTS "${PYTHON}")
  execute_process(COMMAND ${PYTHON} ${CMAKE_CURRENT_LIST_DIR}/printable.py ${PROGRAM} ${DATA}
    COMMAND_ERROR_IS_FATAL ANY)
elseif(DEFINED ENV{CI})
  message(FATAL_ERROR "${PYTHON} is missing; ./dev test installs it")
else()
  message("Skipped: there is no Python at ${PYTHON}; ./dev test installs it")
endif()
