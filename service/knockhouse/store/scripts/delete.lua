#!lua flags=allow-oom
-- Delete a game. If a key created it, leave a marker, so that a late repeat cannot bring it back.
local game, log = KEYS[1], KEYS[2]
local creation_receipt, ttl, channel = ARGV[1], ARGV[2], ARGV[3]

local keyed = redis.call('HEXISTS', game, creation_receipt) == 1
redis.call('UNLINK', game, log)
if keyed then
  redis.call('HSET', game, 'stamp', 'deleted')
  redis.call('EXPIRE', game, ttl)
end
redis.pcall('PUBLISH', channel, '')
return 1
