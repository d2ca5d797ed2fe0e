#!lua
-- File a game. `filed` remembers each game's entries, so that they can be dropped when it is gone.
local index, filed = KEYS[1], KEYS[2]
local game, version, lifetime = ARGV[1], tonumber(ARGV[2]), ARGV[3]

local stored = redis.call('HGET', filed, game)
local record = stored and cjson.decode(stored) or { version = 0, entries = {} }
for i = 4, #ARGV do
  if redis.call('ZADD', index, 0, ARGV[i]) == 1 then
    table.insert(record.entries, ARGV[i])
  end
end
record.version = math.max(record.version, version)
record.seconds = tonumber(redis.call('TIME')[1])
redis.call('HSET', filed, game, cjson.encode(record))
redis.call('EXPIRE', index, lifetime)
redis.call('EXPIRE', filed, lifetime)
return 1
