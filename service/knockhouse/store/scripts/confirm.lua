#!lua
-- Write a receipt back as it is. Replication is in order, so once a replica has this write it has
-- the change that the receipt is for.
local receipt = redis.call('HGET', KEYS[1], ARGV[1])
if not receipt then
  return 0
end
redis.call('HSET', KEYS[1], ARGV[1], receipt)
return 1
