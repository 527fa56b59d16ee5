# Writes the sample save of the format that is being developed, with its content hash and mesh hash.
# The sample of a format that has been released must never be made again.
set(format 1)
set(world ${CMAKE_CURRENT_LIST_DIR}/format${format}.tscape)

function(hash_from result)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --json OUTPUT_VARIABLE json COMMAND_ERROR_IS_FATAL ANY)
  string(JSON hash GET ${json} hash)
  set(${result} ${hash} PARENT_SCOPE)
endfunction()

hash_from(content apply ${CMAKE_CURRENT_LIST_DIR}/recipe.toml ${CMAKE_CURRENT_LIST_DIR}/edits.jsonl
  -o ${world} --force)
hash_from(mesh bake ${world} -o sample.stl)
file(WRITE ${CMAKE_CURRENT_LIST_DIR}/format${format}.hashes "${content}\n${mesh}\n")
