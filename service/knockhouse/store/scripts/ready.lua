#!lua
-- With no flags, this is refused wherever a commit would be: when Redis is full or read-only.
if ARGV[1] ~= '0' then
  -- From Redis 7.2, WAIT covers only what its own connection wrote, so write something. In a
  -- Cluster it takes a few tries to find a key that is this shard's.
  for tag = 1, 16384 do
    local key = 'knockhouse:{' .. tag .. '}:ready'
    if type(redis.pcall('INCR', key)) == 'number' then
      redis.call('EXPIRE', key, 60)
      break
    end
  end
end
return 1
