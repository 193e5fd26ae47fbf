"""An OpenAI-compatible /embeddings endpoint for all-MiniLM-L6-v2. It prints its port, and keeps its results in argv[1]."""
import hashlib
import json
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

folder = sys.argv[1]
tokenizer_file, model_file = (
    hf_hub_download("Xenova/all-MiniLM-L6-v2", name, cache_dir=folder) for name in ("tokenizer.json", "onnx/model.onnx")
)
tokenizer = Tokenizer.from_file(tokenizer_file)
tokenizer.no_padding()
tokenizer.enable_truncation(256)
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
model = onnxruntime.InferenceSession(model_file, options)
cache = sqlite3.connect(f"{folder}/cache.db")
cache.execute("CREATE TABLE IF NOT EXISTS vectors (digest BLOB PRIMARY KEY, vector BLOB)")


def embed(text):
    digest = hashlib.sha256(text.encode()).digest()
    known = cache.execute("SELECT vector FROM vectors WHERE digest = ?", (digest,)).fetchone()
    if known:
        return numpy.frombuffer(known[0], numpy.float32)
    ids = numpy.array([tokenizer.encode(text).ids])
    inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
    vector = model.run(None, inputs)[0][0].mean(axis=0)
    cache.execute("INSERT INTO vectors VALUES (?, ?)", (digest, vector.tobytes()))
    return vector


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["content-length"])))["input"]
        data = [{"index": index, "embedding": embed(text).tolist()} for index, text in enumerate(texts)]
        cache.commit()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"data": data}).encode())

    def log_message(self, *_):
        pass


server = HTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
