#!lua
-- Do all that a game's scripts do, and leave nothing behind. With no flags, this is refused
-- wherever a commit would be. It writes more than most commits, so that a full disk shows too.
local hash, list, count = KEYS[1], KEYS[2], KEYS[3]
local for_apps = ARGV[1] == '1'
local commands = {
  { 'TIME' },
  { 'HSET', hash, 'state', string.rep(' ', 8192) },
  { 'HGET', hash, 'stamp' },
  { 'HMGET', hash, 'stamp' },
  { 'HEXISTS', hash, 'stamp' },
  { 'HKEYS', hash },
  { 'HDEL', hash, 'state' },
  { 'RPUSH', list, '' },
  { 'LLEN', list },
  { 'LRANGE', list, '0', '0' },
  { 'INCR', count },
  { 'EXPIRE', count, '60' },
  { 'PTTL', count },
  { 'UNLINK', hash, list, count },
}
if for_apps then
  -- These come last, when all three keys are free again.
  for _, command in ipairs({
    { 'HSETNX', hash, 'attempts', '0' },
    { 'HINCRBY', hash, 'attempts', '1' },
    { 'COPY', hash, count },
    { 'EXISTS', hash },
    { 'ZADD', list, '0', 'game' },
    { 'ZSCORE', list, 'game' },
    { 'ZRANGE', list, '0', '0' },
    { 'ZREM', list, 'game' },
    { 'UNLINK', hash, count },
  }) do
    table.insert(commands, command)
  end
end
for _, command in ipairs(commands) do
  if not redis.acl_check_cmd(unpack(command)) then
    return redis.error_reply('NOPERM this user may not run ' .. command[1])
  end
end
for _, command in ipairs(commands) do
  redis.call(unpack(command))
end
return 1
