const { default: app } = await import(process.argv[2])
Bun.serve({ fetch: app.fetch, hostname: process.env.HOST, port: process.env.PORT })
