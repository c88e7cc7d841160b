# From the top of the project: docker build --file docker/Dockerfile --tag tuxarena .

# The full image has the C compiler. What it builds runs on the slim one.
FROM python:3.11 AS build
ARG EXTRAS=cluster,mice
WORKDIR /src
COPY pyproject.toml hatch_build.py constraints.txt README.md LICENSE ./
COPY shared shared
COPY server server
COPY client client
COPY tools tools
COPY data data
# With this variable, a failure to compile is an error and not a slow image.
RUN python3 -m venv /opt/tuxarena \
    && HATCH_BUILD_HOOKS_ENABLE=true /opt/tuxarena/bin/pip wheel --no-deps --wheel-dir /src/dist .
# The terminal's library goes, and then pip itself. pygame stays: it draws levels for browsers.
RUN /opt/tuxarena/bin/pip install --no-cache-dir --constraint constraints.txt \
        "$(echo dist/*.whl)[$EXTRAS]" \
    && /opt/tuxarena/bin/pip uninstall --yes blessed setuptools pip \
    && mkdir /data

FROM python:3.11-slim
COPY --from=build /opt/tuxarena /opt/tuxarena
COPY --from=build --chown=10001:10001 /data /data
ENV PATH=/opt/tuxarena/bin:$PATH XDG_STATE_HOME=/data XDG_CACHE_HOME=/data/cache
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8390
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["python3", "-c", \
    "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 8390); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tuxarena", "serve", "--host", "0.0.0.0", "--port", "8390"]
