# The server with the installable app. compose.yaml puts HTTPS in front: see docs/host/README.md.

FROM docker.io/library/python:3.11-slim-trixie AS installed
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /source
COPY requirements requirements
RUN pip install --no-deps -r requirements/play.txt
COPY pyproject.toml README.md ./
COPY src src
RUN pip install -c requirements/dev.txt ".[postgres,push]"

# Node and the linker are needed only here, and stay out of the image.
FROM installed AS app
RUN apt-get update && apt-get install -y --no-install-recommends nodejs npm
RUN pip install -r requirements/app.txt
COPY app_builder app_builder
RUN python -m app_builder.build /app

FROM installed
RUN useradd --create-home --uid 10001 drache && install -d -o drache -m 700 /data /data/backup
USER 10001
# Compiled now, so that no player waits for it.
RUN python -c "from goldener_drache import engine; engine.warm_up()"
COPY --from=app /app /app
ENV DRACHE_APP=/app DRACHE_DATA=/data
WORKDIR /data
VOLUME /data
EXPOSE 8642
HEALTHCHECK --start-period=30s CMD ["python", "-c", "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8642/api/health')"]
CMD ["drache", "serve", "--no-browser", "--host", "0.0.0.0", "--port", "8642"]
