import server from './node.mjs'

server.listen(process.env.PORT, process.env.HOST)
