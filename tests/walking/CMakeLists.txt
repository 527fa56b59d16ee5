tilescape_test(walking
  SOURCES character_test.cpp paths_test.cpp roaming_test.cpp tactics_test.cpp
  LINK tilescape::world)
