find_package(Threads REQUIRED)

tilescape_test(audit
  SOURCES figures_test.cpp topology_test.cpp
  LINK tilescape::surface Threads::Threads)
