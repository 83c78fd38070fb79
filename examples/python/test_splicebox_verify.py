import json
import unittest
from pathlib import Path

from splicebox_verify import VerificationError, verify_request

CASES = json.loads((Path(__file__).parent.parent / "vectors.json").read_text("utf-8"))["cases"]


def outcome(case):
    request = case["request"]
    arguments = (request["method"], request["url"], request["headers"], request["body"].encode(), case["secrets"])
    try:
        return verify_request(*arguments, case.get("identity_secret"), case["now"])
    except VerificationError as error:
        return str(error)


class Vectors(unittest.TestCase):
    def test_every_vector(self):
        for case in CASES:
            with self.subTest(case["name"]):
                self.assertEqual(outcome(case), case.get("error") or case["identity"])
