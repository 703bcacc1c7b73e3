"""One module for each group of routes, each with a `router`. `app.ROUTERS` lists them."""
