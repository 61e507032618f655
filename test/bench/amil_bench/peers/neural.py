"""The peers in PyTorch and PyTorch Geometric."""

import warnings
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch
import torch.nn.functional as F
from sklearn.preprocessing import normalize
from torch import nn
from torch_geometric import nn as pyg

from ..datasets import Features
from .scipy_only import DIMENSIONS, dense, propagation

HIDDEN, WIDTH = 128, 512

warnings.filterwarnings("ignore", "Sparse")
torch.manual_seed(0)
torch.set_flush_denormal(True)
# The first optimizer imports more of PyTorch, which must not count towards a peer's time.
torch.optim.Adam([nn.Parameter(torch.zeros(1))])


def edge_index(a: sp.csr_matrix) -> torch.Tensor:
    return torch.tensor(np.array(a.nonzero()), dtype=torch.long)


def gcn(inputs: int) -> nn.Module:
    return pyg.Sequential(
        "x, edges",
        [
            (pyg.GCNConv(inputs, HIDDEN, cached=True), "x, edges -> x"),
            nn.ReLU(),
            (pyg.GCNConv(HIDDEN, DIMENSIONS, cached=True), "x, edges -> x"),
        ],
    )


def mlp(inputs: int, width: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(inputs, width),
        nn.ReLU(),
        nn.Linear(width, width),
        nn.ReLU(),
        nn.Linear(width, outputs),
    )


def descend(optimizer: torch.optim.Optimizer, loss: torch.Tensor) -> None:
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()


def gae(a: sp.csr_matrix, x: Features, epochs: int) -> np.ndarray:
    edges, inputs = edge_index(a), torch.tensor(dense(x))
    model = pyg.GAE(gcn(x.shape[1]))
    optimizer = torch.optim.Adam(model.parameters(), 1e-3)
    for _ in range(epochs):
        descend(optimizer, model.recon_loss(model.encode(inputs, edges), edges))
    return model.encode(inputs, edges).detach().numpy()


class VariationalEncoder(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.hidden = pyg.GCNConv(inputs, HIDDEN, cached=True)
        self.mean_and_log_std = pyg.GCNConv(HIDDEN, 2 * DIMENSIONS, cached=True)

    def forward(self, x: torch.Tensor, edges: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return self.mean_and_log_std(self.hidden(x, edges).relu(), edges).chunk(2, 1)


def argva(a: sp.csr_matrix, x: Features, epochs: int) -> np.ndarray:
    edges, inputs = edge_index(a), torch.tensor(dense(x))
    model = pyg.ARGVA(VariationalEncoder(x.shape[1]), mlp(DIMENSIONS, 64, 1))
    encoder = torch.optim.Adam(model.encoder.parameters(), 5e-3)
    critic = torch.optim.Adam(model.discriminator.parameters(), 1e-3)
    for _ in range(epochs):
        z = model.encode(inputs, edges)
        for _ in range(5):
            descend(critic, model.discriminator_loss(z))
        descend(encoder, model.recon_loss(z, edges) + model.reg_loss(z) + model.kl_loss() / len(z))
    return model.eval().encode(inputs, edges).detach().numpy()


def dgi(a: sp.csr_matrix, x: Features, epochs: int) -> np.ndarray:
    edges, inputs = edge_index(a), torch.tensor(normalize(dense(x), "l1"))
    encoder = pyg.Sequential(
        "x, edges",
        [(pyg.GCNConv(x.shape[1], DIMENSIONS, cached=True), "x, edges -> x"), nn.PReLU(DIMENSIONS)],
    )
    model = pyg.DeepGraphInfomax(
        DIMENSIONS,
        encoder,
        lambda z, *_: z.mean(0).sigmoid(),
        lambda rows, links: (rows[torch.randperm(len(rows))], links),
    )
    optimizer = torch.optim.Adam(model.parameters(), 1e-3)
    for _ in range(epochs):
        descend(optimizer, model.loss(*model(inputs, edges)))
    return normalize(model.encoder(inputs, edges).detach().numpy())


class SparseProduct(torch.autograd.Function):
    """matrix @ dense with the transpose kept, PyTorch's fastest CPU route."""

    @staticmethod
    def forward(
        context: Any, matrix: torch.Tensor, transpose: torch.Tensor, operand: torch.Tensor
    ) -> torch.Tensor:
        context.transpose = transpose
        return matrix @ operand

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[None, None, torch.Tensor]:
        return None, None, context.transpose @ gradient


def torch_csr(matrix: Features) -> torch.Tensor:
    m = sp.csr_matrix(matrix)
    return torch.sparse_csr_tensor(m.indptr, m.indices, m.data, m.shape)


def amil_torch(a: sp.csr_matrix, x: Features, epochs: int) -> np.ndarray:
    n, t = x.shape
    s, sparse_x, sparse_xt = torch_csr(propagation(a)), torch_csr(x), torch_csr(x.T)
    real = torch.tensor(dense(x))
    target = torch.tensor((a + sp.eye(n, dtype=np.float32)).toarray())
    linked = target.sum()
    link_weight, norm = (n * n - linked) / linked, n * n / (2 * (n * n - linked))
    w0 = nn.Parameter(nn.init.xavier_uniform_(torch.empty(t, HIDDEN)))
    w1 = nn.Parameter(nn.init.xavier_uniform_(torch.empty(HIDDEN, DIMENSIONS)))
    generator = mlp(DIMENSIONS, WIDTH, t)
    attribute_critic, pair_critic = mlp(t, WIDTH, 1), mlp(t + DIMENSIONS, WIDTH, 1)
    critics = nn.ModuleList([attribute_critic, pair_critic])
    critics_optimizer = torch.optim.Adam(critics.parameters(), 1e-3, fused=True)
    players_optimizer = torch.optim.Adam([w0, w1, *generator.parameters()], 1e-3, fused=True)

    def encode() -> torch.Tensor:
        hidden = SparseProduct.apply(s, s, SparseProduct.apply(sparse_x, sparse_xt, w0)).relu()
        return SparseProduct.apply(s, s, hidden @ w1)

    def as_real(logits: torch.Tensor) -> torch.Tensor:
        return F.softplus(-logits).mean()

    def as_fake(logits: torch.Tensor) -> torch.Tensor:
        return F.softplus(logits).mean()

    for _ in range(epochs):
        z, noise = encode(), torch.randn(n, DIMENSIONS)
        fake = generator(noise).sigmoid()
        real_pair, fake_pair = torch.cat([real, z], 1), torch.cat([fake, noise], 1)
        critics.requires_grad_(True)
        descend(
            critics_optimizer,
            as_real(attribute_critic(real))
            + as_fake(attribute_critic(fake.detach()))
            + as_real(pair_critic(real_pair.detach()))
            + as_fake(pair_critic(fake_pair.detach())),
        )
        critics.requires_grad_(False)
        topology = norm * F.binary_cross_entropy_with_logits(
            z @ z.T, target, pos_weight=link_weight
        )
        descend(
            players_optimizer,
            topology
            + as_fake(pair_critic(real_pair))
            + as_real(attribute_critic(fake))
            + as_real(pair_critic(fake_pair)),
        )
    return encode().detach().numpy()
