# From the repository's root:
#   docker build --file examples/deploy/Dockerfile --tag nippon-ai .
#   docker run --publish 127.0.0.1:50051:50051 --publish 127.0.0.1:8080:8080 nippon-ai

# The full image has the C compiler.
FROM python:3.11 AS build
WORKDIR /source
COPY . .
RUN pip wheel --no-cache-dir --no-deps --wheel-dir wheels .

FROM python:3.11-slim
WORKDIR /opt/nippon
COPY --from=build /source/wheels wheels
RUN python -m venv venv && venv/bin/pip install --quiet --no-cache-dir wheels/*.whl
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV NIPPON_HOST=0.0.0.0 NIPPON_HTTP_PORT=8080 NIPPON_METRICS_PORT=9090 NIPPON_LOG_FORMAT=json
EXPOSE 50051 8080 9090
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD no_proxy='*' python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$NIPPON_HTTP_PORT/healthz')"
# No shell stands between the server and SIGTERM.
ENTRYPOINT ["venv/bin/nippon", "serve"]
