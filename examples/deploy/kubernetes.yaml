# Put the image where your cluster can pull it, and then:
#   kubectl create secret generic nippon-token --from-literal=token="$(openssl rand -hex 32)"
#   kubectl apply --filename examples/deploy/kubernetes.yaml
# gRPC clients call nippon:50051, and HTTP clients http://nippon-http:8080, or those names with the namespace.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: nippon
spec:
  replicas: 2
  # The cluster's DNS may keep an answer for 30 s. So a new replica is in every answer before an old one leaves.
  minReadySeconds: 35
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: nippon}
  template:
    metadata:
      labels: {app: nippon}
    spec:
      # Or the services below would set NIPPON_PORT and NIPPON_HTTP_PORT to their own addresses.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: nippon
          image: nippon-ai
          imagePullPolicy: IfNotPresent
          env:
            - {name: NIPPON_TOKEN_FILE, value: /run/nippon/token}
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - name: NIPPON_ALLOWED_HOST  # add the name of your ingress
              value: >-
                nippon-http
                nippon-http.$(POD_NAMESPACE)
                nippon-http.$(POD_NAMESPACE).svc
                nippon-http.$(POD_NAMESPACE).svc.cluster.local
            - {name: NIPPON_SHUTDOWN_DELAY, value: "10000"}  # for the services to drop this replica
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9090}
          resources:  # the workers and their memory follow these limits
            limits: {cpu: "2", memory: 768Mi}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            initialDelaySeconds: 20
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: token, mountPath: /run/nippon, readOnly: true}
      volumes:
        - name: token
          secret: {secretName: nippon-token}
---
# Headless: a gRPC client keeps its connections, so it must see every replica to spread its calls.
apiVersion: v1
kind: Service
metadata:
  name: nippon
spec:
  clusterIP: None
  selector: {app: nippon}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
---
apiVersion: v1
kind: Service
metadata:
  name: nippon-http
spec:
  selector: {app: nippon}
  ports:
    - {name: http, port: 8080, targetPort: http}
