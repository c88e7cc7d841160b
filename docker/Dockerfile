# From the top of the project: docker build --file docker/Dockerfile --tag tuxarena .

FROM python:3.11-slim AS build
ARG EXTRAS=cluster,mice
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY shared shared
COPY server server
COPY client client
COPY tools tools
COPY data data
# The terminal's library goes, and then pip itself. pygame stays: it draws levels for browsers.
RUN python3 -m venv /opt/tuxarena \
    && /opt/tuxarena/bin/pip install --no-cache-dir --constraint constraints.txt ".[$EXTRAS]" \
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
